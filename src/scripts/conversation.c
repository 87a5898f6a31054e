// Penumbra sends an event, and the host answers with batches of commands until it is done. Only a command that wants an
// answer makes it wait, so a frame's settings cross in one message.
#include "scripts/run.h"

#include "base/system.h"

typedef void CommandFunction(Run *run, Message *in, Text *out);

static CommandFunction *const commands[] = {
#define COMMAND(name, function) function,
#include "scripts/commands.def"
#undef COMMAND
};

void run_command(Run *run, uint32_t number, Message *in, Text *out) {
    commands[number](run, in, out);
}

void run_stop(Run *run, const char *fault) {
    if (!run->process) return;
    run->process = NULL;
    run->fault = fault;
}

bool run_afford(Run *run, size_t bytes) {
    run->spent_bytes += bytes;
    if (run->spent_bytes <= (size_t)LIMIT_SCRIPT_SCENE_MEBIBYTES << 20) return true;
    run_stop(run, "it added more to the scene than the limit of 2 GiB");
    return false;
}

// The host stops a script that hangs. This is for when the host itself does.
static bool transfer(Run *run, char *bytes, size_t size, bool is_sending) {
    enum { NAP_MILLISECONDS = 100 };
    // Naps are counted, and not the clock, so that a suspended program takes no harm.
    for (int naps = 0; size && run->process;) {
        ptrdiff_t count = is_sending ? process_write(run->process, bytes, size, NAP_MILLISECONDS)
                                     : process_read(run->process, bytes, size, NAP_MILLISECONDS);
        if (count < 0) run_stop(run, NULL);
        if (!count && ++naps > LIMIT_SCRIPT_SILENT_SECONDS * 1000 / NAP_MILLISECONDS) run_stop(run, "it hung");
        bytes += MAX(count, 0);
        size -= MAX(count, 0);
    }
    return run->process;
}

Text event_begin(Arena *arena, Event event) {
    Text text = {.arena = arena};
    put_number(&text, 0);
    put_number(&text, event);
    return text;
}

static void send_message(Run *run, Text *text) {
    memcpy(text->bytes.items, &(uint32_t){text->bytes.count - sizeof(uint32_t)}, sizeof(uint32_t));
    transfer(run, text->bytes.items, text->bytes.count, true);
}

static Message receive_message(Run *run) {
    uint32_t size = 0;
    if (transfer(run, (char *)&size, sizeof size, false) && size > LIMIT_FILE_BYTES)
        run_stop(run, "it sent more than the limit of 1 GiB at once");
    char *bytes = arena_buffer(run->scratch, run->process ? size : 0, 1);
    return (Message){{bytes, transfer(run, bytes, size, false) ? size : 0}};
}

static void carry_out_message(void *data) {
    Run *run = data;
    Message message = receive_message(run);
    Text answer = event_begin(run->scratch, EVENT_ANSWER);
    size_t empty = answer.bytes.count;
    while (message.rest.length && run->process && !run->is_done) {
        uint32_t command = take_choice(&message, COMMAND_COUNT);
        if (!message.is_bad) run_command(run, command, &message, &answer);
        if (message.is_bad) run_stop(run, "it sent Penumbra a message that makes no sense");
    }
    if (answer.bytes.count > empty) send_message(run, &answer);
}

static void stop_for_asking_too_much(Run *run) {
    bool was_refused = allowance_report(&run->pipeline->allowance, (Span){0}, run->diags);
    run_stop(run, was_refused ? "what it drew passed a limit" : "what it asked for needs too much memory");
}

bool event_send(Run *run, Text *event) {
    if (run->depth == LIMIT_SCRIPT_NESTING) run_stop(run, "its cameras call each other without end");
    Arena *outer = run->scratch;
    run->scratch = arena_create(run->arena);
    run->depth++;
    send_message(run, event);
    for (run->is_done = false; run->process && !run->is_done; arena_reset(run->scratch))
        if (!guard_run(carry_out_message, run)) stop_for_asking_too_much(run);
    run->is_done = false;
    run->depth--;
    arena_destroy(run->scratch);
    run->scratch = outer;
    return run->process && run->has_succeeded;
}

void command_done(Run *run, Message *in, Text *out) {
    run->is_done = true;
    run->has_succeeded = take_number(in);
    command_listen(run, in, out);
}

void command_name(Run *run, Message *in, Text *out) {
    (void)out;
    Str name = take_block(in);
    if (run_afford(run, name.length + 4 * sizeof name)) PUSH(run->arena, run->names, str_copy(run->arena, name));
}

Str take_name(Run *run, Message *in) {
    uint32_t number = take_choice(in, run->names.count);
    return in->is_bad ? STR("") : run->names.items[number];
}
