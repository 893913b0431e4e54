import io
import zipfile
from collections.abc import Mapping


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    """The same bytes for the same files. A script can be run once it is unpacked."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the permissions would be ignored in a zip made on Windows
            member.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            method = zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED
            archive.writestr(member, data, method, compresslevel=1)
    return buffer.getvalue()
