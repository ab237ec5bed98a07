// The main thread exits, and another then takes a gigabyte.
#include <pthread.h>
#include <string.h>
#include <unistd.h>

char table[1 << 30];

static void *fill(void *unused) {
    usleep(50000);
    memset(table, 1, sizeof table);
    sleep(100);
    return unused;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, fill, NULL);
    pthread_exit(NULL);
}
