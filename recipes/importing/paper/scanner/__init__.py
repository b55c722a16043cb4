"""The program that opens photos and PDFs. Only `scanning` starts it, in a process of its own."""
