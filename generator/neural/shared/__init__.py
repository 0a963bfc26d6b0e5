"""What the neural network kinds share: functions, layers and figures."""
