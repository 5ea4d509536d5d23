"""The COQE paper's two classical systems: CSR with a CRF, and the joint CRF."""
