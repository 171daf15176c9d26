"""What every spelling of every protocol is read into. Nothing here parses."""
