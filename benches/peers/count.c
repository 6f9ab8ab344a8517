// A plugin for qemu that counts the instructions that a program executes, and says so as it exits.
#include <inttypes.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdio.h>

// Distributions leave out qemu's header, so these are the few declarations needed.
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*)(uint64_t, void *block));
void qemu_plugin_register_vcpu_tb_exec_cb(void *block, void (*)(unsigned, void *), int flags, void *data);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*)(uint64_t, void *), void *data);
size_t qemu_plugin_tb_n_insns(const void *block);

int qemu_plugin_version = PLUGIN_VERSION;
static _Atomic uint64_t total;

static void on_execution(unsigned processor, void *instructions) {
    atomic_fetch_add_explicit(&total, (uintptr_t)instructions, memory_order_relaxed);
}

static void on_translation(uint64_t id, void *block) {
    qemu_plugin_register_vcpu_tb_exec_cb(block, on_execution, 0, (void *)qemu_plugin_tb_n_insns(block));
}

static void on_end(uint64_t id, void *unused) {
    fprintf(stderr, "instructions %" PRIu64 "\n", total);
}

int qemu_plugin_install(uint64_t id, const void *about, int count, char **arguments) {
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_atexit_cb(id, on_end, NULL);
    return 0;
}
