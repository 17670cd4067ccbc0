"""The first deal."""

# A first visit's deal. It is winnable, opens with a card that can go home, and needs a redeal.
WELCOME_DEAL = 18
