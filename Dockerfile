FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/playground uv sync --locked --no-dev --no-editable --compile-bytecode

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home playground \
    && install -d -o playground /data /var/cache/numba
COPY --from=build /opt/playground /opt/playground
# Kernels are cached by processor, so on another kind the first start compiles them again.
# An empty ENSEMBLE_PLAYGROUND_URL stops Share from offering the container's own address.
ENV PATH=/opt/playground/bin:$PATH \
    NUMBA_CACHE_DIR=/var/cache/numba \
    ENSEMBLE_PLAYGROUND_DATA=/data \
    ENSEMBLE_PLAYGROUND_URL=""
USER playground
RUN ensemble-playground warm
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=120s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["ensemble-playground", "serve", "--host", "0.0.0.0", "--no-browser"]
