FROM python:3.11-slim AS build
RUN python -m venv /opt/mealplanner
WORKDIR /source
COPY . .
RUN /opt/mealplanner/bin/pip install --no-cache-dir --constraint requirements.lock .

FROM python:3.11-slim
# A new volume takes this folder's owner and mode.
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data --shell /usr/sbin/nologin mealplanner \
    && install --directory --owner mealplanner --group mealplanner --mode 700 /data
COPY --from=build /opt/mealplanner /opt/mealplanner
ENV PATH=/opt/mealplanner/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    MALLOC_ARENA_MAX=2 \
    MALLOC_MMAP_THRESHOLD_=131072 \
    MEALPLANNER_HOME=/data \
    MEALPLANNER_CACHE=/data/cache
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["mealplanner", "web", "--host", "0.0.0.0"]
