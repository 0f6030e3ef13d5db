"""What a file may say: the models, and loading, checking and describing them."""
