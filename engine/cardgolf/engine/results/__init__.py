"""What is known across games: their list, the players' statistics, and the SQL views."""
