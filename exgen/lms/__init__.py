"""What exgen says to a learning management system: LTI 1.3, quiz files and gradebook uploads."""
