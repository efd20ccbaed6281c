# An image with the grader built in, for platforms whose jobs have no network. Build it in the
# folder that holds this file. It holds the solutions and the seed, so keep it private.
ARG BASE=ubuntu:24.04
FROM ${BASE}
COPY . /opt/
RUN bash /opt/setup.sh
# Autolab runs its jobs as autograde; build with --build-arg OWNER=autograde on its image.
ARG OWNER=root
RUN chown -R ${OWNER} /opt/kernel-clinic
