# .ci/image runs the RUN, CMD and HEALTHCHECK lines below outside a container.
FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python3 -m venv /opt/pairwright
RUN /opt/pairwright/bin/pip install --no-cache-dir -q -c constraints.txt .

FROM python:3.11-slim
RUN useradd --system --uid 10001 --create-home --home-dir /data pairwright
COPY --from=build /opt/pairwright /opt/pairwright
ENV PATH=/opt/pairwright/bin:$PATH PAIRWRIGHT_HOST=0.0.0.0 PAIRWRIGHT_PORT=8000
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s CMD python -c "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['PAIRWRIGHT_PORT'])); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"
ENTRYPOINT ["pairwright"]
CMD ["serve"]
