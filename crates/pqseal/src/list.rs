//! The one list of schemes. `any`, the C interface, the test suite, the fuzzers, the checks and the
//! firmware's tables are made from it.

/// Calls the macro `$then` with every scheme, whatever features are on. A row has the kind, the
/// feature, the name, the name in C and the type:
///
/// ```text
/// $($kind:ident $feature:literal $name:literal $id:ident $scheme:ty;)+
/// ```
///
/// | kind | what it adds |
/// |---|---|
/// | `one_dim_verifier` | verifies |
/// | `one_dim` | signs in variable time, with the feature `sqisign-1d-sign` |
/// | `round3` | signs a message in memory, with the feature `sqisign-sign` |
/// | `streaming` | signs in pieces |
/// | `hybrid` | also has an OID |
/// | `standard` | also signs a digest or mu |
#[doc(hidden)]
#[macro_export]
macro_rules! with_schemes {
    ($then:ident) => {
        $then! {
            standard "ml-dsa" "ml-dsa-44" ML_DSA_44 pqseal::ml_dsa::MlDsa44;
            standard "ml-dsa" "ml-dsa-65" ML_DSA_65 pqseal::ml_dsa::MlDsa65;
            standard "ml-dsa" "ml-dsa-87" ML_DSA_87 pqseal::ml_dsa::MlDsa87;
            hybrid "hybrid" "ml-dsa-44-ed25519" ML_DSA_44_ED25519 pqseal::hybrid::MlDsa44Ed25519;
            hybrid "hybrid" "ml-dsa-65-ed25519" ML_DSA_65_ED25519 pqseal::hybrid::MlDsa65Ed25519;
            streaming "dilithium-r2" "dilithium-r2-1" DILITHIUM_R2_1 pqseal::dilithium_r2::Dilithium1;
            streaming "dilithium-r2" "dilithium-r2-2" DILITHIUM_R2_2 pqseal::dilithium_r2::Dilithium2;
            streaming "dilithium-r2" "dilithium-r2-3" DILITHIUM_R2_3 pqseal::dilithium_r2::Dilithium3;
            streaming "dilithium-r2" "dilithium-r2-4" DILITHIUM_R2_4 pqseal::dilithium_r2::Dilithium4;
            streaming "dilithium-r2" "dilithium-r2-1-aes" DILITHIUM_R2_1_AES pqseal::dilithium_r2::Dilithium1Aes;
            streaming "dilithium-r2" "dilithium-r2-2-aes" DILITHIUM_R2_2_AES pqseal::dilithium_r2::Dilithium2Aes;
            streaming "dilithium-r2" "dilithium-r2-3-aes" DILITHIUM_R2_3_AES pqseal::dilithium_r2::Dilithium3Aes;
            streaming "dilithium-r2" "dilithium-r2-4-aes" DILITHIUM_R2_4_AES pqseal::dilithium_r2::Dilithium4Aes;
            streaming "eaglesign" "eaglesign-2" EAGLESIGN_2 pqseal::broken::eaglesign::EagleSign2;
            streaming "eaglesign" "eaglesign-3" EAGLESIGN_3 pqseal::broken::eaglesign::EagleSign3;
            streaming "eaglesign" "eaglesign-3-plus" EAGLESIGN_3_PLUS pqseal::broken::eaglesign::EagleSign3Plus;
            streaming "eaglesign" "eaglesign-5" EAGLESIGN_5 pqseal::broken::eaglesign::EagleSign5;
            round3 "sqisign" "sqisign-1" SQISIGN_1 pqseal::sqisign::SqiSign1;
            round3 "sqisign" "sqisign-3" SQISIGN_3 pqseal::sqisign::SqiSign3;
            round3 "sqisign" "sqisign-5" SQISIGN_5 pqseal::sqisign::SqiSign5;
            one_dim "sqisign-1d" "round1-lvl1" SQISIGN_ROUND1_LVL1 pqseal::sqisign_1d::Round1Lvl1;
            one_dim_verifier "sqisign-1d" "round1-lvl3" SQISIGN_ROUND1_LVL3 pqseal::sqisign_1d::Round1Lvl3;
            one_dim_verifier "sqisign-1d" "round1-lvl5" SQISIGN_ROUND1_LVL5 pqseal::sqisign_1d::Round1Lvl5;
            one_dim "sqisign-1d" "p1973-seeded" SQISIGN_P1973_SEEDED pqseal::sqisign_1d::P1973Seeded;
            one_dim "sqisign-1d" "p1973-uncompressed" SQISIGN_P1973_UNCOMPRESSED pqseal::sqisign_1d::P1973Uncompressed;
            one_dim "sqisign-1d" "p7-unseeded" SQISIGN_P7_UNSEEDED pqseal::sqisign_1d::P7Unseeded;
            one_dim "sqisign-1d" "p7-seeded" SQISIGN_P7_SEEDED pqseal::sqisign_1d::P7Seeded;
            one_dim "sqisign-1d" "p7-uncompressed" SQISIGN_P7_UNCOMPRESSED pqseal::sqisign_1d::P7Uncompressed;
            one_dim "sqisign-1d" "p4-unseeded" SQISIGN_P4_UNSEEDED pqseal::sqisign_1d::P4Unseeded;
            one_dim "sqisign-1d" "p4-seeded" SQISIGN_P4_SEEDED pqseal::sqisign_1d::P4Seeded;
            one_dim "sqisign-1d" "p4-uncompressed" SQISIGN_P4_UNCOMPRESSED pqseal::sqisign_1d::P4Uncompressed;
            one_dim "sqisign-1d" "p248-smart" SQISIGN_P248_SMART pqseal::sqisign_1d::P248Smart;
            one_dim "sqisign-1d" "p248-uncompressed" SQISIGN_P248_UNCOMPRESSED pqseal::sqisign_1d::P248Uncompressed;
            one_dim "sqisign-1d" "p248-parallel" SQISIGN_P248_PARALLEL pqseal::sqisign_1d::P248Parallel;
            one_dim "sqisign-1d" "p248-parallel-compressed" SQISIGN_P248_PARALLEL_COMPRESSED pqseal::sqisign_1d::P248ParallelCompressed;
        }
    };
}
