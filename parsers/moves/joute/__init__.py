"""The joute's moves: the annonce, in the topic, and the order for a pass, by PM."""
