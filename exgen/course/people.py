"""Who is in a table: a plain list, or any LMS's roster, gradebook or responses."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from exgen.course.students import IDS, Directory, Student, identifiers
from exgen.course.tables import Row, Table, mangled
from exgen.errors import ExgenError, FileError

# Each field's headings, best first, with accents, case, spaces and punctuation left out. Moodle translates its own.
HEADINGS = {
    "number": "sisuserid sisid orgdefinedid studentid idnumber studentnumber studentno studentidnumber sid "
    "matriculationnumber matrikelnummer matrikelnr idnummer numerodidentification numeroetudiant numerodeid "
    "codiceidentificativo numerodeidentificacao 学号 学籍番号 학번 id",
    "login": "sisloginid loginid username login netid userid anmeldename benutzername nomdutilisateur "
    "nombredeusuario gebruikersnaam",
    "email": "emailaddress email mail studentemail emailadresse emailadres adressedecourriel courriel "
    "direcciondecorreo correo correoelectronico indirizzoemail enderecodeemail",
    "given": "firstname givenname givennames first given forename vorname prenom voornaam nombre nome",
    "family": "lastname familyname surname last family nachname nomdefamille nom achternaam apellidos apellido "
    "cognome sobrenome",
    "name": "name fullname studentname student vollstandigername nomcomplet nombrecompleto 姓名 氏名 이름",
}
FIELDS = {heading: field for field, headings in HEADINGS.items() for heading in headings.split()}
TITLE_ROWS = 30
SUMMARY = re.compile(r"points possible|(overall|group) average|total|average|mean|sum|count", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Listing:
    """A table with its header and its people found."""

    table: Table
    header: Row | None  # a plain list has none
    columns: Mapping[str, int]  # where each of a person's fields is
    people: tuple[tuple[Student, Row], ...]  # one to a row, so somebody may appear twice
    others: tuple[Row, ...]  # rows that are not students: titles, totals, test accounts


def some(names: Sequence[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if names[5:] else "")


def recognised(person: Student, directory: Directory) -> Student:
    """One LMS gives logins and another addresses. `ann` is `ann@example.edu` if their names agree as well."""
    if not person.name or bool(person.login) == bool(person.email) or directory.matches(person):
        return person
    missing, word = ("email" if person.login else "login"), (person.login or person.email.partition("@")[0]).casefold()
    alike = [
        getattr(known, missing)
        for known in directory.by_id.values()
        if known.name == person.name and (known.login or known.email.partition("@")[0]).casefold() == word
        if bool(known.login) != bool(known.email) and getattr(known, missing)
    ]
    return replace(person, **{missing: alike[0]}) if len(alike) == 1 else person


def heading(text: str) -> str:
    bare = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if c.isalnum())
    return unicodedata.normalize("NFC", bare)


def list_people(table: Table) -> Listing:
    rows = [row for row in table.rows if any(row.cells)]
    if not rows:
        raise ExgenError(f"{table.name} is empty.")
    # The header names the most fields; a title above it, such as "Name: Probability 101", names one at most.
    header = max(rows[:TITLE_ROWS], key=lambda row: (len(found := _columns(row)), bool(found) * len(row.cells)))
    columns = _columns(header)
    if table.sheet and columns.keys().isdisjoint(IDS):  # any sheet of notes would pass for a plain list of names
        raise ExgenError(f"{table.name} has no header with a column of ids, logins or addresses.")
    if not columns:
        return Listing(table, None, {}, tuple(_plain_list(table, rows)), ())
    people, others = [], rows[: rows.index(header)]
    for row in rows[rows.index(header) + 1 :]:
        # A column of names such as "Doe, Jane" is saved without quotes when it is the only one.
        whole = Row(row.line, (", ".join(filter(None, row.cells)),)) if len(header.cells) == 1 else row
        person = _person({field: whole[column] for field, column in columns.items()})
        if row.cells != header.cells and _is_student(person, row, len(header.cells)):
            people.append((person, row))
        else:
            others.append(row)
    return Listing(table, header, columns, tuple(people), tuple(others))


def check_roster(listing: Listing) -> None:
    """Refuse a list that a spreadsheet or a stray separator has damaged, before it gives anybody a wrong id."""
    name = listing.table.name
    if not listing.people:
        raise ExgenError(f"{name} lists no students.")
    for person, row in listing.people:
        if listing.header and len(listing.header.cells) > 1 and any(row.cells[len(listing.header.cells) :]):
            raise FileError(name, row.line, "This row has more cells than the header. Put quotes around a cell with "
                            f"{listing.table.separator!r} in it.")  # fmt: skip
        for value in identifiers(person):
            if what := mangled(value):
                raise FileError(name, row.line, f"A spreadsheet has turned an id into {what}, {value}. "
                                "Export the list again, or format the column as text and type it again.")  # fmt: skip


def short_ids(listing: Listing) -> list[str]:
    """Numeric ids that are shorter than most, in a list where none starts with 0: they may have lost their zeros."""
    ids = [person.number for person, _ in listing.people if person.number.isdigit()]
    if not ids or any(id.startswith("0") for id in ids):
        return []
    usual = max(Counter(map(len, ids)).items(), key=lambda item: item[::-1])[0]
    return [id for id in ids if len(id) < usual] if usual >= 5 else []


def _columns(row: Row) -> dict[str, int]:
    headings = ["" if cell == "Sid" else heading(cell) for cell in row.cells]  # that one is a student
    columns: dict[str, int] = {}
    for known, field in FIELDS.items():
        if known in headings:
            columns.setdefault(field, headings.index(known))
    if "id" in headings:
        bare = headings.index("id")
        canvas = bool({"sisloginid", "sisuserid", "sisid", "sectionid"} & set(headings))
        # In Canvas a bare ID is Canvas's own, and in Microsoft Forms it numbers the response.
        if columns["number"] == bare and (canvas or "completiontime" in headings):
            del columns["number"]
        if canvas:
            columns["lms_id"] = bare
    # "Name, Vorname" and "Name, Surname": beside one half of a name, a bare "name" is the other.
    if "name" in columns and ("given" in columns) != ("family" in columns):
        columns["family" if "given" in columns else "given"] = columns.pop("name")
    if "timestamp" in headings and "login" in columns and "email" not in columns:  # Google Forms
        columns["email"] = columns.pop("login")
    return columns


def _person(cells: Mapping[str, str]) -> Student:
    fields = {field: " ".join(unicodedata.normalize("NFC", cell).split()) for field, cell in cells.items()}
    for field in IDS:  # Brightspace puts # before an id, and people an apostrophe, to keep it text
        value = re.sub(r"^(\d+)\.0$", r"\1", fields.get(field, "").lstrip("#'"))
        fields[field] = "" if value.casefold() in ("-", "n/a", "anonymous") else value
    name = fields.get("name", "")
    if not any(fields[field] for field in IDS) and (field := _guess(name)) in IDS:
        return Student(**{**fields, "name": "", field: name}, active=True)  # a column headed "Student" that holds ids
    family, comma, given = name.partition(",")
    if comma and "given" not in fields and not re.fullmatch(r" ?(Jr|Sr|II|III|IV)\.?", given):
        fields |= {"family": family.strip(), "given": given.strip(), "name": ""}
    fields["name"] = fields.get("name") or f"{fields.get('given', '')} {fields.get('family', '')}".strip()
    return Student(**fields, active=True)


def _is_student(person: Student, row: Row, width: int) -> bool:
    said = [*identifiers(person), *filter(None, [person.name])]
    if not said or (len(said) == 1 and SUMMARY.fullmatch(said[0].rstrip(":"))):
        return False
    if width > 1 and sum(map(bool, row.cells)) == 1 and " " in "".join(identifiers(person)):
        return False  # a note under the table
    canvas_test = person.lms_id and (person.name == "Test Student" or re.fullmatch("[0-9a-f]{40}", person.login))
    return not (canvas_test and not person.number) and not person.login.endswith("_previewuser")


def _guess(cell: str) -> str:
    if re.fullmatch(r"\S+@\S+\.\S+", cell):
        return "email"
    return "number" if re.fullmatch(r"\S*\d\S*", cell) else "name"


def _plain_list(table: Table, rows: list[Row]) -> Iterator[tuple[Student, Row]]:
    """With no header, a cell is known by its look: an address, an id (one word with a digit) or a name."""
    rows = [row for row in rows if not re.match(r"#(\s|$)", row[0])]
    listed = [(row, [part for cell in row.cells if cell for part in _split(cell)]) for row in rows]
    for position, (row, cells) in enumerate(listed):
        kinds = [_guess(cell) for cell in cells]
        # One lower-case word is a login, and so is any one word before a full name: `jdoe,Jane Doe`.
        if kinds[0] == "name" and "number" not in kinds and re.fullmatch(r"[a-z][a-z._-]*", cells[0]):
            kinds[0] = "number"
        names = [cell for cell, kind in zip(cells, kinds, strict=True) if kind == "name"]
        fields = dict(zip(kinds, cells, strict=True))
        below = [{_guess(cell) for cell in later} for _, later in listed[1:4]] if position == 0 else []
        unknown_header = below and "name" in {_guess(cell) for cell in cells} and len(set(map(_guess, cells))) == 1
        unknown_header = unknown_header and all(kinds - {"name"} for kinds in below) and " " in " ".join(cells)
        if len(names) > 2 or len(cells) - len(names) > len(fields) - bool(names) or unknown_header:
            raise FileError(table.name, row.line, "It is not clear what this row holds. Start the file with a header "
                            "that names its columns, such as: id,name,email")  # fmt: skip
        # Two names on their own are "Doe, Jane"; beside an id they are columns, in an order that nothing states.
        fields["name"] = (", " if len(names) == len(cells) and table.separator == "," else " ").join(names)
        yield _person(fields), row


def _split(cell: str) -> list[str]:
    """`Jane Doe <jdoe@example.edu>` and `0012345 Jane Doe` are two cells each."""
    found = re.fullmatch(r"(.*?)\s*<(\S+@\S+)>", cell) or re.fullmatch(r"(\S*\d\S*\w)\s+(\D+)", cell)
    return list(filter(None, found.groups())) if found else [cell]
