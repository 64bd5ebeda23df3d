"""Reads conversations as JSON on stdin. Prints, for each question, the indexes of SQLite FTS5's best five blocks."""
import json
import re
import sqlite3
import sys
from datetime import datetime

rankings = []
for conversation in json.load(sys.stdin.buffer):
    db = sqlite3.connect(":memory:")
    db.execute("CREATE VIRTUAL TABLE blocks USING fts5(text, tokenize='porter')")
    for index, block in enumerate(conversation["blocks"]):
        date = datetime.strptime(block["timestamp"][:10], "%Y-%m-%d")
        turns = [f"{turn['speaker']}: {turn['text']}" for turn in block["turns"]]
        text = "\n".join([f"{date.day} {date:%B %Y}", *turns])
        db.execute("INSERT INTO blocks(rowid, text) VALUES (?, ?)", (index, text))
    for question in conversation["questions"]:
        words = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", question["question"]))
        rows = db.execute("SELECT rowid FROM blocks WHERE blocks MATCH ? ORDER BY bm25(blocks) LIMIT 5", (words,))
        rankings.append([index for (index,) in rows])
json.dump(rankings, sys.stdout)
