"""The expert: a network that scores moves, and the array form of the game that it reads.

Here a set of cards is one number, in which the card of strength n under the rules is bit n.
Everything works on many deals at once, so play, reviews and training share this code.
"""
