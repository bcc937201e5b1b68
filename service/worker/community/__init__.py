"""What the herald does between games: sheets, seasons, and the pages that it keeps."""
