from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile


def zipped(files, method=ZIP_DEFLATED):
    out = BytesIO()
    with ZipFile(out, "w", method, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()
