"""One module a topic, each with a list named CASES."""
