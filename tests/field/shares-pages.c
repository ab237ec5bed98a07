// Fills 100 MB and forks four times. The five processes share those pages, so they need 100 MB, not 500.
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

char table[100 << 20];

int main(void) {
    memset(table, 1, sizeof table);
    for (int child = 0; child < 4; child++)
        if (fork() == 0) _exit(usleep(100000));
    while (wait(NULL) > 0) {}
    return system("gridproof solve path") != 0;
}
