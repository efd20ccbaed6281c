/* A bank's nightly job: every card gets a fresh spending allowance, and every savings account
 * earns a day's interest. All amounts are in cents. */
#include "clinic.h"

#include <cstdio>
#include <vector>

constexpr int THREADS = 256;
constexpr int CARDS_PER_THREAD = 4;
constexpr int CARDS_PER_BLOCK = THREADS * CARDS_PER_THREAD;

/* One store is too little work for a thread, so each takes several cards. They lie THREADS apart,
 * which keeps neighbouring threads on neighbouring addresses. */
__global__ void reset_allowances(int *allowance, int cards, int daily_limit) {
    const int first = blockIdx.x * CARDS_PER_BLOCK + threadIdx.x;
    for (int k = 0; k < CARDS_PER_THREAD; k++) {
        const int card = first + k * THREADS;
        if (card < cards)
            allowance[card] = daily_limit;
    }
}

/* A hundredth of a percent a day, rounded to the nearest cent. */
__host__ __device__ int interest_on(int balance) {
    return (balance + 5000) / 10000;
}

__global__ void work_out_interest(const int *balance, int *interest, int accounts) {
    const int account = blockIdx.x * blockDim.x + threadIdx.x;
    if (account < accounts)
        interest[account] = interest_on(balance[account]);
}

static int blocks_for(int items, int items_per_block) {
    return (items + items_per_block - 1) / items_per_block;
}

/* The books stay in device memory from night to night, and belong to the caller. */
void close_the_day(int *d_allowance, int cards, int daily_limit, const int *d_balance,
                   int *d_interest, int accounts) {
    const int card_blocks = blocks_for(cards, CARDS_PER_BLOCK);
    const int account_blocks = blocks_for(accounts, THREADS);
    reset_allowances<<<card_blocks, THREADS>>>(d_allowance, cards, daily_limit);
    work_out_interest<<<account_blocks, THREADS>>>(d_balance, d_interest, accounts);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaDeviceSynchronize());
}

/* Works the interest out again on the CPU, and lists the first few accounts that differ. */
static int audit(const std::vector<int> &balance, const std::vector<int> &interest) {
    int wrong = 0;
    for (size_t account = 0; account < balance.size(); account++) {
        const int due = interest_on(balance[account]);
        if (interest[account] != due && wrong++ < 3)
            printf("account %zu holds %d cents and earned %d, not %d\n", account, balance[account],
                   interest[account], due);
    }
    printf("%d of %zu accounts earned the wrong interest\n", wrong, balance.size());
    return wrong;
}

int main() {
    const int cards = 2400, accounts = 2000, daily_limit = 50000;
    const size_t account_bytes = accounts * sizeof(int);
    std::vector<int> balance(accounts), interest(accounts);
    for (int account = 0; account < accounts; account++)
        balance[account] = 1200000 + account * 7919 % 1000 * 2500;

    int *d_allowance, *d_balance, *d_interest;
    CUDA_CHECK(cudaMalloc(&d_allowance, cards * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&d_balance, account_bytes));
    CUDA_CHECK(cudaMalloc(&d_interest, account_bytes));
    CUDA_CHECK(cudaMemcpy(d_balance, balance.data(), account_bytes, cudaMemcpyHostToDevice));

    close_the_day(d_allowance, cards, daily_limit, d_balance, d_interest, accounts);

    CUDA_CHECK(cudaMemcpy(interest.data(), d_interest, account_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_allowance));
    CUDA_CHECK(cudaFree(d_balance));
    CUDA_CHECK(cudaFree(d_interest));
    return audit(balance, interest) != 0;
}
