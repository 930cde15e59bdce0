"""`esper-input import-mappings`."""

import click

from engine_plugin.components.common.files import locked, write_atomically
from engine_plugin.components.devices.device import printable
from engine_plugin.formats import mapping_database
from engine_plugin.formats.mapping_database import imported_path, numbered_rows, read_database
from engine_plugin.formats.mapping_rows import RowError, parse_row


@click.command()
@click.argument("file", type=click.Path())
def import_mappings(file: str) -> None:
    """Add a gamecontrollerdb.txt's rows for this platform to all of this user's games."""
    target = imported_path()
    try:
        lines = numbered_rows(read_database(file), in_file=True)
        rows = [line for number, line in lines if _is_good(file, number, line)]
        if not rows:
            raise click.ClickException(f"{file} has no usable row that is marked platform:{mapping_database.PLATFORM}")
        # A later row replaces an earlier one, so adding at the end is all that it takes.
        new = set(rows)
        with locked(target):
            old = read_database(target).splitlines() if target.exists() else []
            text = "".join(line + "\n" for line in [*(line for line in old if line not in new), *rows])
            if len(text.encode()) > mapping_database.MAX_DATABASE_BYTES:
                raise click.ClickException(
                    f"{target} would grow past {mapping_database.MAX_DATABASE_BYTES // 10**6} MB"
                )
            write_atomically(target, text)
    except (OSError, RowError) as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"Imported {len(rows)} {'row' if len(rows) == 1 else 'rows'} into {target}")


def _is_good(file: str, number: int, line: str) -> bool:
    try:
        row = parse_row(line, {})
    except RowError as error:
        click.echo(printable(f"{file}: line {number} is skipped: {error}"), err=True)
        return False
    if row and row.faults:
        click.echo(printable(f"{file}: line {number} is used in part: {row.faults[0]}"), err=True)
    return True
