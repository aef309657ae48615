"""Cases written in both R and Python, and the answers that real R gives."""
