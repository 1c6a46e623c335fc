from reference.pages import FOLDER, make_pages

pages = make_pages()
FOLDER.mkdir(exist_ok=True)
for old in FOLDER.glob("*.md"):
    old.unlink()
for name, text in pages.items():
    (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
