import io

import pytest
from PIL import Image


@pytest.fixture
def photo():
    """Makes a picture as it would be attached."""

    def make(colour="red", size=(600, 400)):
        file = io.BytesIO()
        Image.new("RGB", size, colour).save(file, "PNG")
        return "photo.png", file.getvalue()

    return make
