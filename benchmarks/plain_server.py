"""The plain build as a web page: JSON lists, then a heatmap and a scatter trace for each panel."""

from pathlib import Path

import plotly
from fastapi import FastAPI, Request
from fastapi.responses import FileResponse, JSONResponse

from ensemble_playground import Settings

from .plain import plain_compare

app = FastAPI()


@app.get("/api/compare")
def compare(request: Request):
    return JSONResponse(plain_compare(Settings.from_link(f"?{request.url.query}")))


@app.get("/")
def page():
    return FileResponse(Path(__file__).with_name("plain_page.html"))


@app.get("/plotly.min.js")
def library():
    return FileResponse(Path(plotly.__file__).parent / "package_data/plotly.min.js")
