/** @file events.h
 *  What the rest of the API needs of CUDA's events. */
#ifndef SIM_RUNTIME_API_EVENTS_H
#define SIM_RUNTIME_API_EVENTS_H

/** Destroys every event, as cudaDeviceReset does. */
void cuda_events_reset(void);

#endif
