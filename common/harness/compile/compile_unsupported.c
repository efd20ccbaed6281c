/** @file compile_unsupported.c
 *  Turns the errors of a program that needs more of CUDA than is simulated into one sentence. */
#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "harness/compile/compile_internal.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

/** A part of CUDA that is not simulated. The patterns are the shell's; NULL matches nothing. */
typedef struct {
    const char *title;
    const char *symbols;
    const char *headers;
    const char *libraries;
} Feature;

/* The first row that matches counts. */
static const Feature features[] = {
    {"cuBLAS's legacy API", "cublas@(Init|Shutdown|Alloc|Free|GetError)", NULL, NULL},
    {"a part of cuBLAS", "cublas[A-Z]*", "cublas*.h", "cublas*"},
    {"cuFFT", "cufft[A-Z]*", "cufft*.h", "cufft*"},
    {"cuSPARSE", "cusparse[A-Z]*", "cusparse*.h", "cusparse*"},
    {"cuSOLVER", "cusolver[A-Z]*", "cusolver*.h", "cusolver*"},
    {"a part of cuRAND", "curand[A-Z]*", NULL, "curand*"},
    {"cuDNN", "cudnn[A-Z]*", "cudnn*.h", "cudnn*"},
    {"cuTENSOR", "cutensor[A-Z]*", "cutensor*.h", "cutensor*"},
    {"NCCL", "nccl[A-Z]*", "nccl.h", "nccl*"},
    {"NPP", "npp[isG]*", "npp*.h", "npp*"},
    {"NVRTC", "nvrtc[A-Z]*", "nvrtc.h", "nvrtc*"},
    {"NVML", "nvml[A-Z]*", "nvml.h", "nvidia-ml"},
    {"nvJPEG", "nvjpeg[A-Z]*", "nvjpeg.h", "nvjpeg*"},
    {"NVTX's old library", "nvtx[A-Z]*", "nvToolsExt.h", "nvToolsExt"},
    {"CUDA's driver API", "cu[A-Z]*", NULL, "cuda"},
    {"CUDA's graphics interoperability", "cudaG@(raphics|L)*", NULL, NULL},
    {"CUDA graphs", "cuda@(Graph|*Captur)*", NULL, NULL},
    {"CUDA's textures and surfaces", "cuda*@(Texture|Surface|Array|ChannelDesc)*", NULL, NULL},
    {"CUDA's runtime API", "?(__)cuda*", NULL, "@(cudart*|cudadevrt|culibos)"},
};

static bool matches(const char *pattern, const char *name) {
    return pattern && fnmatch(pattern, name, FNM_EXTMATCH) == 0;
}

static char *sentence(const char *what, const char *title) {
    return str_format("this program needs %s (%s), which the simulator does not provide; build it "
                      "with nvcc and run it on a GPU\n",
                      what, title);
}

bool compile_is_gpu_library(const char *name) {
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if (matches(features[i].libraries, name))
            return true;
    return false;
}

/** @return The text between @p opening and the next @p closing on each line that has both. */
static StrList quoted_after(const char *messages, const char *opening, const char *closing) {
    StrList found = {0};
    AUTO_STRLIST StrList lines = strlist_split(messages, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *start = strstr(lines.items[i], opening);
        const char *end = start ? strstr(start + strlen(opening), closing) : NULL;
        if (!end)
            continue;
        start += strlen(opening);
        AUTO_FREE char *text = str_copy_n(start, end - start);
        if (!strlist_contains(&found, text))
            strlist_add(&found, text);
    }
    return found;
}

StrList compile_undefined_symbols(const char *messages) {
    return quoted_after(messages, "undefined reference to `", "'");
}

static bool mentions_name(const char *text, const char *name) {
    for (const char *at = text; (at = strstr(at, name)); at++)
        if (!isalnum((unsigned char)at[strlen(name)]))
            return true;
    return false;
}

/* People name their own functions cudaBlur or cuAdd, and forgetting to define one is their bug. */
static bool toolkit_declares(const char *name) {
    AUTO_FREE char *folder = kit_build_path("lib/cuda-include");
    AUTO_STRLIST StrList headers = directory_list(folder);
    for (size_t i = 0; i < headers.count; i++) {
        AUTO_FREE char *path = path_join(folder, headers.items[i]);
        AUTO_FREE char *text = matches("cuda*.h", headers.items[i]) ? file_read(path, NULL) : NULL;
        if (text && mentions_name(text, name))
            return true;
    }
    return false;
}

/** @return The name that the user wrote: headers rename calls to NAME_v2 or NAME_ptsz. */
static char *written_name(const char *symbol) {
    const char *suffix = strrchr(symbol, '_');
    const bool renamed = suffix && matches("_@(v[0-9]|ptsz|ptds)", suffix);
    return str_copy_n(symbol, renamed ? (size_t)(suffix - symbol) : strlen(symbol));
}

char *compile_explain_missing_symbol(const StrList *symbols) {
    for (size_t row = 0; row < COUNT_OF(features); row++) {
        for (size_t i = 0; i < symbols->count; i++) {
            AUTO_FREE char *name = written_name(symbols->items[i]);
            if (strchr(name, '(') || !matches(features[row].symbols, name))
                continue;
            if (matches("cu?(da)[A-Z]*", name) && !toolkit_declares(name))
                continue;
            AUTO_FREE char *what = str_format("'%s'", name);
            return sentence(what, features[row].title);
        }
    }
    return NULL;
}

char *compile_explain_rejection(const char *messages) {
    if (strstr(messages, "functions requires separate compilation mode") ||
        strstr(messages, "is only allowed on the compute_35 architecture"))
        return sentence("a launch from inside a kernel", "dynamic parallelism");
    AUTO_STRLIST StrList headers = quoted_after(messages, "fatal error: ", ": No such file");
    for (size_t row = 0; headers.count > 0 && row < COUNT_OF(features); row++) {
        if (matches(features[row].headers, headers.items[0])) {
            AUTO_FREE char *what = str_format("<%s>", headers.items[0]);
            return sentence(what, features[row].title);
        }
    }
    return NULL;
}
