"""The least that a Streamlit page can do on mouse-up: one component and one metric."""

import streamlit as st

_SCRIPT = """export default function ({ parentElement, setTriggerValue }) {
  parentElement.querySelector("div").onpointerup = () => setTriggerValue("up", Date.now());
}"""

pad = st.components.v2.component(
    "pad", html='<div class="pad" style="height:400px"></div>', js=_SCRIPT
)
st.metric("Drags", st.session_state.setdefault("drags", 0))
pad(on_up_change=lambda: st.session_state.update(drags=st.session_state.drags + 1))
