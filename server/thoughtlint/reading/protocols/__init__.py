"""What each built-in protocol computes, beyond what its grammar can say."""
