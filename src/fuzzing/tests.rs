use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_memory_runs_and_leaves_a_snapshot_that_can_be_restored(bytes in vec(any::<u8>(), 4..1000)) {
        garbage::session(&bytes);
    }

    #[test]
    fn every_target_takes_any_bytes(bytes in vec(any::<u8>(), 0..100)) {
        TARGETS.iter().for_each(|(_, target)| target(&bytes));
    }
}
