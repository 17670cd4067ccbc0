"""Fan solitaire: Trefoil, La Belle Lucie and Super Flower Garden."""
