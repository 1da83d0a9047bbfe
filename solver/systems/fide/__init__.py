"""What FIDE's Swiss systems share: each pairs one bracket after another, from the top."""
