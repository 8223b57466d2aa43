"""The game itself: board, movement, dice, rules, one roll and the loop. No linear algebra."""
