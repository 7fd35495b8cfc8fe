"""What many card games share."""
