# The course for JupyterHub on Kubernetes, and for Binder.
FROM rust:1.95.0-bookworm
ARG NB_USER=jovyan
ARG NB_UID=1000
ENV NIMLAB_HOME=/opt/nimlab

RUN apt-get update && apt-get install --yes --no-install-recommends python3-venv
COPY . /usr/src/nimlab
RUN cargo install --locked --path /usr/src/nimlab --root /usr/local --target-dir /tmp/nimlab-build \
    && rm -r /tmp/nimlab-build \
    && nimlab setup --shared \
    && $NIMLAB_HOME/nimlab-python/bin/pip install --no-cache-dir jupyterhub==6.1.1
RUN useradd --create-home --uid $NB_UID $NB_USER

ENV PATH=$NIMLAB_HOME/nimlab-python/bin:$PATH CARGO_HOME=/home/$NB_USER/.cargo
USER $NB_USER
WORKDIR /home/$NB_USER
# The lessons are delivered at each start, since a student's home may be a fresh volume.
ENTRYPOINT ["sh", "-c", "nimlab course \"$HOME/course\"; exec \"$@\"", "sh"]
CMD ["jupyterhub-singleuser"]
