"""`--sessions` and `--since`"""

from datetime import UTC, datetime

from thoughtlint.files.batch import Batch, CheckOptions, Target
from thoughtlint.files.documents import cause_of
from thoughtlint.files.projects import Projects
from thoughtlint.files.sessions import LocalSessions, project_folder
from thoughtlint.settings.config import ConfigError
from thoughtlint.text.words import counted, excerpt, listed


def _moment(written: str) -> datetime:
    """Without a zone, it is local time."""
    try:
        return datetime.fromisoformat(written).astimezone(UTC)
    except (ValueError, OverflowError, OSError):
        advice = "Write it as 2026-03-31, or with a time, as 2026-03-31T14:00."
        raise ConfigError(f'--since: "{excerpt(written)}" is no date. {advice}') from None


def batch_of_sessions(options: CheckOptions, since: str | None) -> Batch:
    moment = None if since is None else _moment(since)
    folder = project_folder(Projects(tolerant=True).of("-").folder if options.config is None else "")
    errors: dict[str, OSError] = {}
    sessions = LocalSessions(folder, moment.timestamp() if moment else 0, errors.__setitem__)
    paths = sessions.paths()
    batch = Batch(options._replace(sessions=tuple(paths), since=moment.isoformat()[:19] if moment else ""))
    for path in paths:
        batch.add(Target(path, named=False))
    for path, error in errors.items():
        batch.fail(path, str(cause_of(error)))
    if sessions.compressed:
        count, first = counted(len(sessions.compressed), "compressed Codex session"), sessions.compressed[0]
        batch.passed_over.append(f"{count}, of this or another project, such as {first}: unpack them with `unzstd`")
    if not paths:
        when = f" since {since}" if since else ""
        batch.notices.append(f"Found no session of {folder}{when}. Looked in {listed(sessions.places)}.")
    return batch
