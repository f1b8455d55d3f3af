from vkit.core import records


def judge(body, players="ann", headers="", **options):
    """The verdict on a record of these lines. A semicolon parts lines too."""
    text = f"game: rolling-ranch\nplayers: {players}\n{headers}\n{body.replace(';', chr(10))}"
    return records.judge(text, **options)


def rules_of(verdict):
    return [finding.rule for finding in verdict.findings]
