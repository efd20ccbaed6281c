/** @file tests/debugger/adapter.c
 *  `clinic debug --dap`, as an editor would drive it. */
#include "base/kit.h"
#include "base/str.h"
#include "harness/debug/messages_json.h"
#include "support/shell.h"
#include "support/suite.h"

#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static Editor link_to_adapter;
static StrBuf received;

static void send_request(const char *command, const char *arguments) {
    AUTO_FREE char *loose = str_format("{'seq':1,'type':'request','command':'%s','arguments':{%s}}",
                                       command, arguments);
    AUTO_FREE char *json = str_replace(loose, "'", "\"");
    fprintf(link_to_adapter.out, "Content-Length: %zu\r\n\r\n%s", strlen(json), json);
    fflush(link_to_adapter.out);
}

/** @return The messages up to the first that holds @p last, with ' in place of ". */
static const char *messages_until(const char *last) {
    for (strbuf_free(&received); !strstr(strbuf_text(&received), last);) {
        json_t *message = editor_receive(&link_to_adapter);
        ck_assert_msg(message, "no %s in:\n%s", last, strbuf_text(&received));
        AUTO_FREE char *json = json_dumps(message, JSON_COMPACT);
        AUTO_FREE char *loose = str_replace(json, "\"", "'");
        strbuf_add(&received, loose);
        json_decref(message);
    }
    return strbuf_text(&received);
}

static const char *request(const char *command, const char *arguments) {
    send_request(command, arguments);
    return messages_until("'type':'response'");
}

static const char *run_to_stop(const char *command, const char *arguments) {
    send_request(command, arguments);
    return messages_until("'event':'stopped'");
}

static void start_adapter(void) {
    AUTO_FREE char *clinic = kit_build_path("bin/clinic");
    int ends[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    if (fork() == 0) {
        dup2(ends[1], STDIN_FILENO);
        dup2(ends[1], STDOUT_FILENO);
        execl(clinic, clinic, "debug", "--dap", NULL);
        _exit(1);
    }
    close(ends[1]);
    link_to_adapter = (Editor){.in = fdopen(ends[0], "r"), .out = fdopen(dup(ends[0]), "w")};
    assert_contains(request("initialize", ""), "'supportsStepBack':true");
    assert_contains(request("threads", ""), "No program has been launched");
}

static void launch(const char *scenario) {
    start_adapter();
    AUTO_FREE char *arguments = str_format("'program':'%s/tests/debugged.o','args':['%s']",
                                           kit_build_directory(), scenario);
    send_request("launch", arguments);
    assert_contains(messages_until("'event':'initialized'"), "'success':true");
}

static void disconnect(void) {
    int status;
    assert_contains(request("disconnect", ""), "'success':true");
    wait(&status);
    ck_assert_int_eq(status, 0);
}

TEST(an_editor_steps_a_gpu_thread_forwards_and_back) {
    launch("");
    const char *set =
        request("setBreakpoints", "'source':{'path':'tests/debugger/program.cu'},"
                                  "'breakpoints':[{'line':25,'condition':'i == 5'},{'line':75}]");
    assert_contains(set, "[{'verified':true,'id':1,'line':26},{'verified':false,");
    assert_contains(run_to_stop("configurationDone", ""), "'reason':'breakpoint','threadId':7,");
    assert_contains(request("threads", ""), "{'id':65,'name':'block (0,0,0), thread (63,0,0)'}]");
    assert_contains(request("stackTrace", "'threadId':8"), "program.cu'},'line':26,");
    assert_contains(request("scopes", "'frameId':1"), "'variablesReference':1,");
    assert_contains(request("variables", "'variablesReference':1"), "'name':'sum','value':'21'");
    assert_contains(run_to_stop("next", "'threadId':8"), "'reason':'step','threadId':8,");
    assert_contains(request("evaluate", "'expression':'out'"),
                    "'indexedVariables':110,'variablesReference':1}");
    assert_contains(request("dataBreakpointInfo", "'variablesReference':1,'name':'[70]'"),
                    "'dataId':'(out)[70]'");
    assert_contains(request("dataBreakpointInfo", "'name':'sum'"), "'dataId':null");
    request("setDataBreakpoints", "'breakpoints':[{'dataId':'(out)[70]'}]");
    assert_contains(run_to_stop("continue", ""), "'reason':'data breakpoint','threadId':1032,");
    assert_contains(request("evaluate", "'expression':'origin out[i]','context':'repl'"),
                    "= 639 was written by");
    run_to_stop("stepBack", "'threadId':1032");
    assert_contains(request("evaluate", "'expression':'out[i]'"), "uninitialized");
    assert_contains(run_to_stop("reverseContinue", ""), "'reason':'breakpoint','threadId':7,");
    request("setDataBreakpoints", "'breakpoints':[]");
    send_request("continue", "");
    const char *ending = messages_until("'event':'terminated'");
    assert_contains(ending, "total 180");
    assert_contains(ending, "'exitCode':0");
    disconnect();
}

TEST(an_editor_can_pause_a_long_kernel_and_leave_one_running) {
    launch("endless");
    request("setFunctionBreakpoints", "'breakpoints':[{'name':'count'}]");
    run_to_stop("configurationDone", "");
    request("continue", "");
    assert_contains(run_to_stop("pause", ""), "'reason':'pause'");
    request("continue", "");
    disconnect();
}

TEST(an_editor_opens_a_labs_failing_test) {
    shell_expect(0, "clinic init course --labs 17");
    ck_assert(chdir(test_directory()) == 0);
    start_adapter();
    assert_contains(request("launch", "'lab':99,'cwd':'course'"), "'success':false");
    assert_contains(request("launch", "'lab':17"), "It fails:");
    assert_contains(run_to_stop("configurationDone", ""), "The function has returned");
    assert_contains(request("evaluate", "'expression':'origin','context':'repl'"),
                    "was written by block");
    disconnect();
}
