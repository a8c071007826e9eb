"""What is learned from corrections: habits, personal markers and adapted models."""
