import io
import struct
import zlib

import numpy as np
import pikepdf
import pytest
from PIL import Image

from examsmith.scanning import files
from examsmith.scanning.files import count_pages, picture_at, pictures_in
from generator.errors import InputError


def page(number=0):
    """Return an upright white page with a black block, which is lower on each further page."""
    image = Image.new("L", (210, 297), 255)
    image.paste(0, (20, 20 + 10 * number, 60, 60 + 10 * number))
    return image


def shows(picture, image):
    same_shape = picture.shape[0] / picture.shape[1] == pytest.approx(image.height / image.width, abs=0.02)
    small = np.asarray(Image.fromarray(picture).resize(image.size), float)
    return picture.dtype == np.uint8 and same_shape and abs(small - np.asarray(image)).mean() < 1.5


def saved(kind, *images, **options):
    file = io.BytesIO()
    more = {"save_all": True, "append_images": images[1:]} if images[1:] else {}
    images[0].save(file, kind, **more, **options)
    return file.getvalue()


def three_pages(kind, mode="L", **options):
    return saved(kind, *(page(number).convert(mode) for number in range(3)), **options)


def edited(pdf, edit=lambda _: None, **options):
    file = io.BytesIO()
    with pikepdf.open(io.BytesIO(pdf)) as document:
        edit(document)
        document.save(file, **options)
    return file.getvalue()


def image_on(document, index):
    return next(iter(document.pages[index].Resources.XObject.values()))


def turned_by_exif(kind, height=297, **options):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(kind, page().resize((210, height)).rotate(90, expand=True), exif=exif, **options)


def ink_on_nothing():
    return Image.merge("LA", [Image.new("L", page().size, 0), page().point(lambda grey: 255 - grey)])


def deep(white):
    return Image.fromarray(
        (np.asarray(page()) // 255 * np.uint16(white - 300) + 300 * (white > 5000)).astype(np.uint16)
    )


@pytest.fixture
def stored(tmp_path):
    def store(data):
        path = tmp_path / "扫描 1.doc"
        path.write_bytes(data)
        return path

    return store


ONE_PAGE = {
    "JPEG": lambda: saved("JPEG", page().convert("RGB")),
    "progressive JPEG": lambda: saved("JPEG", page(), progressive=True),
    "CMYK JPEG": lambda: saved("JPEG", page().convert("CMYK")),
    "JPEG with a second frame": lambda: saved("MPO", page(), page(3)),
    "PNG with faulty camera data": lambda: saved("PNG", page(), exif=b"Exif\0\0nonsense"),
    "turned JPEG": lambda: turned_by_exif("JPEG"),
    "turned TIFF": lambda: turned_by_exif("TIFF", compression="tiff_lzw"),
    "turned fax": lambda: turned_by_exif("TIFF", 148, dpi=(100, 200), compression="tiff_lzw"),
    "palette PNG": lambda: saved("PNG", page().convert("P")),
    "transparent PNG": lambda: saved("PNG", ink_on_nothing()),
    "16-bit PNG": lambda: saved("PNG", deep(65535)),
    "12 bits in a 16-bit TIFF": lambda: saved("TIFF", deep(4095)),
    "CMYK TIFF": lambda: saved("TIFF", page().convert("CMYK")),
    "fax": lambda: saved("TIFF", page().resize((210, 148)).convert("1"), dpi=(200, 100), compression="group3"),
    "PDF of five metres": lambda: saved("PDF", page(), resolution=1.5),
    "PDF of a centimetre": lambda: saved("PDF", page(), resolution=750),
    "PDF that only forbids editing": lambda: edited(saved("PDF", page()), encryption=pikepdf.Encryption(owner="x")),
    "PDF padded with zeros": lambda: saved("PDF", page()) + bytes(4000),
}


@pytest.mark.parametrize("name", ONE_PAGE)
def test_a_page_looks_the_same_however_it_is_stored_and_named(stored, name):
    path = stored(ONE_PAGE[name]())
    [picture] = pictures_in(path)
    assert count_pages(path) == 1
    assert shows(picture, page())


@pytest.mark.parametrize(
    ("kind", "mode", "options"), [("PDF", "RGB", {}), ("PDF", "1", {}), ("TIFF", "1", {"compression": "group4"})]
)
def test_pages_come_in_order_from_any_start(stored, monkeypatch, kind, mode, options):
    monkeypatch.setattr(files, "_PAGES_BEFORE_REOPENING", 2)
    path = stored(three_pages(kind, mode, **options))
    assert count_pages(path) == 3
    assert [shows(picture, page(number)) for number, picture in enumerate(pictures_in(path))] == [True] * 3
    assert len(list(pictures_in(path, 1))) == 2
    assert shows(picture_at(path, 2), page(2))
    assert picture_at(path, 3) is None


@pytest.mark.parametrize("kind", ["PDF", "JPEG", "TIFF"])
def test_a_fine_scan_keeps_its_pixels_and_a_needlessly_fine_one_is_shrunk(stored, kind):
    assert len(picture_at(stored(saved(kind, page().resize((350, 3500)))), 0)) == 3500
    assert 3300 < len(picture_at(stored(saved(kind, page().resize((350, 7000)))), 0)) <= 3500


def test_a_scan_that_cannot_be_decoded_is_not_a_blank_page_and_the_others_are_kept(stored):
    def spoil(document):
        image_on(document, 1).write(b"no picture", filter=pikepdf.Name.DCTDecode)

    first, second, third = pictures_in(stored(edited(three_pages("PDF"), spoil)))
    assert shows(first, page(0)) and second is None and shows(third, page(2))


def test_a_white_scan_is_a_page(stored):
    assert picture_at(stored(saved("PDF", Image.new("1", (210, 297), 1))), 0).min() == 255


def test_a_spoilt_frame_of_a_tiff_loses_no_other(stored):
    data = bytearray(three_pages("TIFF", compression="tiff_adobe_deflate"))
    with Image.open(io.BytesIO(data)) as image:
        image.seek(1)
        [start] = image.tag_v2[273]
    data[start : start + 20] = bytes(20)
    first, second, third = pictures_in(stored(data))
    assert shows(first, page(0)) and second is None and shows(third, page(2))


def refusal(path):
    with pytest.raises(InputError) as caught:
        count_pages(path)
    assert path.name in str(caught.value)
    return str(caught.value)


WHOLE = {
    "PDF": lambda: three_pages("PDF"),
    "PDF for the web": lambda: edited(three_pages("PDF"), linearize=True),
    "TIFF": lambda: three_pages("TIFF"),
    "fax": lambda: three_pages("TIFF", "1", compression="group4"),
    "JPEG": lambda: saved("JPEG", page()),
    "PNG": lambda: saved("PNG", page()),
}


@pytest.mark.parametrize("name", WHOLE)
def test_a_file_that_is_cut_short_anywhere_is_refused(stored, name):
    data = WHOLE[name]()
    for length in np.linspace(10, len(data) - 30, 40, dtype=int):
        assert "damaged or cut short" in refusal(stored(data[:length]))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"student,name\n", "not a PDF, JPEG, PNG or TIFF"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "export it as JPEG"),
        (b"%PDF-1.4\nnothing\n%%EOF", "damaged"),
    ],
)
def test_a_file_that_is_no_scan_is_refused(stored, data, cause):
    assert cause in refusal(stored(data))


def test_a_missing_file_is_named(tmp_path):
    assert "no such file" in refusal(tmp_path / "gone.pdf")


def test_an_encrypted_pdf_is_refused(stored):
    assert "encrypted" in refusal(stored(edited(three_pages("PDF"), encryption=pikepdf.Encryption(user="x"))))


def test_too_many_pixels_are_refused_before_they_are_decoded(stored):
    png = bytearray(saved("PNG", page()))
    png[16:24] = struct.pack(">II", 50_000, 50_000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    assert "50000 × 50000 pixels is over the limit" in refusal(stored(png))

    def enlarge(document):
        image_on(document, 0).Width = image_on(document, 0).Height = 50_000

    assert "50000 × 50000 pixels is over the limit" in refusal(stored(edited(three_pages("PDF"), enlarge)))


@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [("MAX_PAGES", 2, "limit of 2 pages"), ("MAX_MEGABYTES", 0, "limit of 0 MB"), ("MAX_MEGAPIXELS", 0, "pixels")],
)
def test_a_file_over_a_limit_is_refused(stored, monkeypatch, kind, limit, value, cause):
    monkeypatch.setattr(files, limit, value)
    assert cause in refusal(stored(three_pages(kind)))
