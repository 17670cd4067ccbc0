"""Par for Super Flower Garden: a budgeted search for a line, then an attempt to prove it best."""
