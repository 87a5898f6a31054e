// Stands in for the server in a build without CivetWeb.
#include "viewer.h"

#include <stdio.h>

pn_status serve(Session *session, uint32_t port, bool opens_browser) {
    (void)session, (void)port, (void)opens_browser;
    fputs("penumbra: error: this build has no viewer; install libcivetweb-dev, and build with -DPENUMBRA_VIEWER=ON\n",
          stderr);
    return PN_MACHINE_FAILURE;
}
