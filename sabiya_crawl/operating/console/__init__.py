"""What the commands share: their base class, their help, and how they print."""
