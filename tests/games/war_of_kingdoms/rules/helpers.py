from vkit.core import records


def judge(body, file="<record>", **options):
    """The verdict on a record of these lines, on a blank map. A semicolon parts lines too."""
    return records.judge(
        f"game: war-of-kingdoms\nmap: blank 12x10\n{body.replace(';', chr(10))}", str(file), **options
    )


def position(body):
    verdict = judge(body)
    assert verdict.findings == ()
    return verdict.position


def rules_of(verdict):
    return [finding.rule for finding in verdict.findings]
