"""Reads the pages of a PDF, JPEG, PNG or TIFF file as pictures, one at a time. A file's ending does not matter."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Protocol

import cv2
import numpy as np
import pypdfium2 as pdfium
from PIL import Image, ImageOps, ImageSequence, JpegImagePlugin, PngImagePlugin, TiffImagePlugin
from PIL.ExifTags import Base as Tag

from examsmith.files.disk import MEGABYTE, errors_naming
from examsmith.scanning.pictures import Picture
from generator.errors import InputError
from generator.text import Text

MAX_MEGABYTES = 2000
MAX_PAGES = 10_000
MAX_MEGAPIXELS = 80
"""The limit for one page. A3 at 600 dpi has 70."""

_A4_SIDE, _A3_SIDE, _LONGEST_SIDE = 2339, 3307, 4200
"""The pixels along A4 and along A3 at 200 dpi, and the most that are of any use."""
_POINTS_AN_INCH = 72
# PDFium keeps what it has read of a file until the file is closed.
_PAGES_BEFORE_REOPENING = 20
# PDFium cannot be used by two threads at once.
PDFIUM_LOCK = threading.RLock()

# What Pillow and PDFium raise for bytes that make no sense.
_FAULTS = (OSError, SyntaxError, ValueError, TypeError, LookupError, EOFError, UserWarning, pdfium.PdfiumError)
_DAMAGED = Text("the file is damaged or cut short; copy or scan it again", "文件已损坏或不完整；请重新复制或重新扫描")


def count_pages(path: Path) -> int:
    """Return how many pages a file has. Refuse one that is damaged, encrypted, too large or no scan."""
    with errors_naming(path), _opened(path) as pages:
        pages.check()
        return pages.count


def pictures_in(path: Path, start: int = 0) -> Iterator[Picture | None]:
    """Yield a file's pages from this index on, with None for a page that cannot be decoded."""
    index = start
    while True:
        with errors_naming(path), _opened(path) as pages:
            end = index + _PAGES_BEFORE_REOPENING if isinstance(pages, _Pdf) else pages.count
            while index < min(end, pages.count):
                yield _picture_or_none(pages, index)
                index += 1
            if index >= pages.count:
                return


def picture_at(path: Path, index: int) -> Picture | None:
    """Return the page with this index, from 0, or None if it cannot be decoded or there is none."""
    return next(pictures_in(path, index), None)


class _Pages(Protocol):
    count: int

    def check(self) -> None:
        """Look for faults that opening does not find, in the first page alone."""

    def picture(self, index: int) -> Picture: ...

    def close(self) -> None: ...


def _picture_or_none(pages: _Pages, index: int) -> Picture | None:
    try:
        return pages.picture(index)
    except _FAULTS:
        return None


@contextmanager
def _opened(path: Path) -> Iterator[_Pages]:
    if path.stat().st_size > MAX_MEGABYTES * MEGABYTE:
        raise InputError(
            Text(
                f"the file is larger than the limit of {MAX_MEGABYTES} MB; scan in smaller batches",
                f"文件超过了 {MAX_MEGABYTES} MB 的上限；请分批扫描",
            )
        )
    with path.open("rb") as file:
        try:
            with closing(_pages_of(file)) as pages:
                _check_count(pages.count)
                yield pages
        except InputError:
            raise
        except _FAULTS:
            raise InputError(_DAMAGED) from None


def _pages_of(file: BinaryIO) -> _Pages:
    start = file.read(1024)
    file.seek(0)
    if start.startswith(b"\xff\xd8\xff"):
        return _OnePicture(JpegImagePlugin.JpegImageFile(file))
    if start.startswith(b"\x89PNG"):
        return _OnePicture(PngImagePlugin.PngImageFile(file))
    if start.startswith(tuple(TiffImagePlugin.PREFIXES)):
        return _Tiff(file)
    if b"%PDF-" in start and not start.startswith(b"PK"):
        return _Pdf(file)
    if not start:
        raise InputError(Text("the file is empty; copy or scan it again", "文件是空的；请重新复制或重新扫描"))
    if start[4:12] in (b"ftypheic", b"ftypheix", b"ftypmif1", b"ftypmsf1"):
        raise InputError(
            Text(
                "a HEIC photo cannot be read; export it as JPEG. "
                "An iPhone takes JPEG photos if you choose Settings > Camera > Formats > Most Compatible",
                "无法读取 HEIC 照片；请导出为 JPEG。"
                "在苹果手机上选择“设置 > 相机 > 格式 > 兼容性最佳”，即可直接拍成 JPEG",
            )
        )
    raise InputError(Text("this is not a PDF, JPEG, PNG or TIFF file", "这不是 PDF、JPEG、PNG 或 TIFF 文件"))


def _check_count(count: int) -> None:
    if count > MAX_PAGES:
        raise InputError(
            Text(
                f"the file has more than the limit of {MAX_PAGES} pages; scan in smaller batches",
                f"文件超过了 {MAX_PAGES} 页的上限；请分批扫描",
            )
        )


def _check_pixels(size: tuple[int, int]) -> None:
    if size[0] * size[1] > MAX_MEGAPIXELS * 10**6:
        raise InputError(
            Text(
                f"a picture of {size[0]} × {size[1]} pixels is over the limit of {MAX_MEGAPIXELS} million; "
                "scan at 200 or 300 dpi",
                f"图片有 {size[0]} × {size[1]} 像素，超过了 {MAX_MEGAPIXELS * 100} 万像素的上限；"
                "请以每英寸 200 或 300 点的分辨率扫描",
            )
        )


class _OnePicture:
    """A JPEG or PNG file. Any further frame in it is a preview or a depth map, and no page."""

    count = 1

    def __init__(self, image: Image.Image) -> None:
        _check_pixels(image.size)
        self.image = image

    def check(self) -> None:
        if self.image.format == "PNG":
            self.image.verify()
        else:
            self.image.draft("L", (1, 1))
            self.image.load()

    def picture(self, index: int) -> Picture:
        # A JPEG decodes much faster to grey, and to a half or a quarter of its size.
        shrinking = max(1, max(self.image.size) // _A3_SIDE)
        self.image.draft("L", (max(1, self.image.width // shrinking), max(1, self.image.height // shrinking)))
        return _as_picture(self.image)

    def close(self) -> None:
        self.image.close()


class _Tiff:
    def __init__(self, file: BinaryIO) -> None:
        length = file.seek(0, io.SEEK_END)
        file.seek(0)
        self.frames: list[int] = []
        with warnings.catch_warnings():
            # Pillow only warns if the list of pages breaks off, and goes on as if there were no more.
            warnings.filterwarnings("error", "(Possibly c|C)orrupt EXIF|Truncated File")
            self.image = TiffImagePlugin.TiffImageFile(file)
            for frame, _ in enumerate(ImageSequence.Iterator(self.image)):
                _check_count(frame + 1)
                if self._end_of_frame() > length:
                    raise InputError(_DAMAGED)
                if not self._is_thumbnail():
                    self.frames.append(frame)
        self.frames = self.frames or [0]
        self.count = len(self.frames)

    def _end_of_frame(self) -> int:
        tags = self.image.tag_v2
        starts = tags.get(Tag.StripOffsets) or tags.get(Tag.TileOffsets, ())
        lengths = tags.get(Tag.StripByteCounts) or tags.get(Tag.TileByteCounts, ())
        return max(map(sum, zip(starts, lengths, strict=False)), default=0)

    def _is_thumbnail(self) -> bool:
        return bool(self.image.tag_v2.get(Tag.NewSubfileType, 0) & 1)

    def check(self) -> None:
        self.image.seek(self.frames[0])
        _check_pixels(self.image.size)

    def picture(self, index: int) -> Picture:
        self.image.seek(self.frames[index])
        _check_pixels(self.image.size)
        return _as_picture(self.image)

    def close(self) -> None:
        self.image.close()


def _as_picture(image: Image.Image) -> Picture:
    """Return an image in grey, upright, with square pixels, and no larger than is of use."""
    across, down = map(float, image.info.get("dpi", (1, 1)))
    if image.format == "TIFF" and image.getexif().get(Tag.Orientation) in (5, 6, 7, 8):
        across, down = down, across
    image.load()
    # Faulty camera data is no reason to lose a page, which is read however it is turned.
    with suppress(*_FAULTS):
        ImageOps.exif_transpose(image, in_place=True)
    grey = _in_grey(image)
    # A fax has half as many rows to the inch as columns.
    tallness = across / down if down > 0 and 1 / 4 <= across / down <= 4 else 1
    width, height = grey.width * max(1, 1 / tallness), grey.height * max(1, tallness)
    scale = _A3_SIDE / max(width, height) if max(width, height) > _LONGEST_SIDE else 1
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return np.array(grey.resize(size, Image.Resampling.BILINEAR, reducing_gap=1))


def _in_grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # Pillow would cut off at 255, and a file of 16 bits may use only 12 of them.
        values = np.asarray(image)
        return Image.fromarray(cv2.convertScaleAbs(values.astype(np.float32), alpha=255 / (float(values.max()) or 1)))
    if image.has_transparency_data:
        with_alpha = image if image.mode in ("LA", "RGBA") else image.convert("RGBA")
        paper = Image.new("L", image.size, 255)
        paper.paste(with_alpha.convert("L"), mask=with_alpha.getchannel("A"))
        return paper
    return image.convert("L")


def _images_on(page: pdfium.PdfPage) -> list[pdfium.PdfImage]:
    images = list(page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    for image in images:
        _check_pixels(image.get_px_size())
    return images


class _Pdf:
    def __init__(self, file: BinaryIO) -> None:
        # PDFium opens some files that are cut short, without their last pages.
        file.seek(max(0, file.seek(0, io.SEEK_END) - 65536))
        if b"%%EOF" not in file.read().rpartition(b"endobj")[2]:
            raise InputError(_DAMAGED)
        with PDFIUM_LOCK:
            try:
                self.document = pdfium.PdfDocument(file)
            except pdfium.PdfiumError as error:
                if error.err_code not in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                    raise
                raise InputError(
                    Text(
                        "the PDF is encrypted; open it with its password, and save or print it as a PDF without one",
                        "该 PDF 已加密；请用密码打开，再另存或打印为不带密码的 PDF",
                    )
                ) from None
            self.count = len(self.document)

    def check(self) -> None:
        with PDFIUM_LOCK, suppress(pdfium.PdfiumError), closing(self.document[0]) as page:
            _images_on(page)

    def picture(self, index: int) -> Picture:
        with PDFIUM_LOCK, closing(self.document[index]) as page:
            images = _images_on(page)
            side = max(page.get_size())
            # A phone may give its page any size, so the scan's own pixels count for more than the page's inches.
            printed = np.clip(side / _POINTS_AN_INCH * 200, _A4_SIDE, _A3_SIDE)
            scanned = max((max(image.get_px_size()) for image in images), default=0)
            pixels = max(printed, scanned if scanned <= _LONGEST_SIDE else _A3_SIDE)
            with closing(page.render(scale=(pixels - 0.01) / side, grayscale=True)) as bitmap:
                picture = np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width)
            # PDFium leaves out a scan that it cannot decode, and the page would pass for blank. This raises for one.
            if picture.min() == 255:
                for image in images:
                    image.get_bitmap().close()
            return picture

    def close(self) -> None:
        with PDFIUM_LOCK:
            self.document.close()
