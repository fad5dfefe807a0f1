"""Reading files as people have them: unpack, decode, find the table, name its columns. Each step notes its guesses."""
