"""Cards on a table: where each lies, who sees and knows it, and what a move does to them."""
