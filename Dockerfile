# record, check, stats, state and render, with no screen:
#   docker build -t zappy_gui .
#   docker run --rm --network host -v "$PWD:/games" zappy_gui record -p 4242 -o game.zappy
FROM rust:1-bookworm AS build
WORKDIR /src
COPY . .
# As root with no terminal, make installs the system packages that it needs without asking.
RUN make install DESTDIR=/out PREFIX=/usr/local

FROM debian:bookworm-slim
# render draws in software on a virtual screen, and makes videos with ffmpeg.
RUN apt-get update \
    && apt-get install -y --no-install-recommends xvfb libgl1 libglx-mesa0 libgl1-mesa-dri ffmpeg \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /out/ /
WORKDIR /games
ENTRYPOINT ["zappy_gui"]
CMD ["--help"]
