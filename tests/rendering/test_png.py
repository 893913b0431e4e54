import typst
from pypdfium2 import PdfDocument

from exgen.rendering.png import pngs, size_of


def square(size, fill):
    """Its left half is filled."""
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><rect width="50%" height="100%" fill="{fill}"/></svg>'


def pixels(png):
    """As another program reads the file."""
    source = f"#set page(width: auto, height: auto, margin: 0pt)\n#image(bytes({tuple(png)}))"
    [picture] = PdfDocument(typst.compile(source.encode()))[0].get_objects()
    bitmap = picture.get_bitmap().to_numpy()
    return bitmap.reshape(*bitmap.shape[:2], -1)


def test_each_figure_of_a_batch_is_cut_out_whole_at_its_own_size():
    sizes = 'width="31" height="9"', 'viewBox="0 0 100 20"', 'width="1in" height="0.5in"'
    for coloured, fills in ((False, ["#000000", "#555555", "#999999"]), (True, ["#ff0000", "#00ff00", "#0000ff"])):
        svgs = list(map(square, sizes, fills))
        found = list(map(pixels, pngs(svgs, list(map(size_of, svgs)), coloured=coloured)))
        assert [each.shape[:2] for each in found] == [(18, 62), (40, 200), (96, 192)]
        for each, fill in zip(found, fills, strict=True):
            assert {fill[1:].startswith(bytes(dot[2::-1]).hex()) for dot in each[:, 0]} == {True}  # PDFium gives BGR
            assert (each[:, -1] == 255).all()
