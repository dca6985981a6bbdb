"""Microsoft Defender's rule against Office starting other programs. Doctor's own trial would not meet it."""

from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from slopewise.addin.install import registry
from slopewise.addin.install.shared import WITHOUT_ADD_IN, InstallCheck

RULE = "D4F940AB-401B-4EFC-AADC-AD5F3C50688A"
_BLOCK, _WARN = "1", "6"
_ASR = r"Microsoft\Windows Defender\Windows Defender Exploit Guard\ASR"
_GROUP_POLICY, _LOCAL = rf"Software\Policies\{_ASR}", rf"Software\{_ASR}"
_INTUNE = r"Software\Policies\Microsoft\Windows Defender\Policy Manager"


def check_defender(interpreter: Path) -> Iterator[InstallCheck]:
    mode = next((str(mode) for rule, mode in _entries("Rules", "ASRRules") if rule.upper() == RULE), "")
    folders = (folder.rstrip("\\") for folder, _ in _entries("ASROnlyExclusions", "ASROnlyExclusions"))
    if mode in (_BLOCK, _WARN) and not any(fnmatch(f"{interpreter}\\", rf"{each}\*") for each in folders):
        yield InstallCheck(
            "A Microsoft Defender rule stops Excel from starting Python, unless IT has made an exception.",
            f'Send your IT team this: "Please exclude {interpreter} from the attack surface reduction rule '
            f'{RULE} (Block all Office applications from creating child processes)." {WITHOUT_ADD_IN}',
        )


def _entries(subkey: str, intune_value: str) -> Iterator[tuple[str, object]]:
    """Names and values, from the strongest source first. Intune packs its own as name=value|name=value."""
    yield from registry.read_key(rf"{_GROUP_POLICY}\{subkey}", registry.MACHINE).items()
    for entry in filter(None, registry.read_key(_INTUNE, registry.MACHINE).get(intune_value, "").split("|")):
        yield entry.partition("=")[::2]
    yield from registry.read_key(rf"{_LOCAL}\{subkey}", registry.MACHINE).items()
