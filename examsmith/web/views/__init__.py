"""Each module has `views`, a Flask blueprint, which the app finds by itself."""
