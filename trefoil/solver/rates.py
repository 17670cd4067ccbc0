"""The share of each game's deals that are winnable, as docs/solver.md reports it."""

WINNABLE = {
    "trefoil": 0.21,
    "la-belle-lucie": 0.19,
    "three-shuffles-and-a-draw": 0.44,
    "the-fan": 0.48,
    "super-flower-garden": 0.24,
}
