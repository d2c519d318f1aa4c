# Shows the games of a folder in a browser, at http://localhost:8080:
#   docker build -t zappy_gui .
#   docker run --rm -p 8080:8080 -v "$PWD":/games zappy_gui
# Every other verb that needs no screen works too:
#   docker run --rm --network host -v "$PWD":/games zappy_gui record -p 4242 -o game.zappy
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
EXPOSE 8080
ENTRYPOINT ["zappy_gui"]
# Docker's -p reaches only a port that listens on all of the container's addresses.
CMD ["web", "/games", "--listen", "0.0.0.0:8080"]
