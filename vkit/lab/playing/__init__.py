"""A game at one terminal, between any mix of people and bots."""
